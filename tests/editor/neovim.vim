" Breaks a reference, notes the diagnostic, undoes the damage, and goes to the definition.
%substitute/tidecaller/tidecalle/
lua vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
let seen = [split(luaeval('vim.diagnostic.get(0)[1].message'), "\n")[0]]
%substitute/tidecalle/tidecaller/
lua vim.wait(30000, function() return #vim.diagnostic.get(0) == 0 end)
call search('tidecaller')
lua vim.lsp.buf.definition()
lua vim.wait(30000, function() return vim.fn.expand('%:t') ~= 'party.toml' end)
call writefile(seen + [expand('%:t')], 'seen.txt')
quitall!
